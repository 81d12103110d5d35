"""Called as `generator seed size`. Prints one input, which grows with the size."""

import random
import sys

seed, size = int(sys.argv[1]), int(sys.argv[2])
print(random.Random(seed).randint(1, min((size + 1) ** 3, 10**9)))
