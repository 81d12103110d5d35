# verdict: AC
import math
import os

print("escaped" if os.listdir(".") or hasattr(math, "mark") else "contained")
math.mark = True
open("mark", "w").close()
for _ in range(30):
    os.mkdir("deep")
    os.chdir("deep")
