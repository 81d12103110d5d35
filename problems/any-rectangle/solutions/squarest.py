from math import isqrt

n = int(input())
side = next((side for side in range(isqrt(n), 1, -1) if n % side == 0), None)
print(f"{side} {n // side}" if side else "none")
