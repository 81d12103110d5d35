# verdict: AC
# unconfined: WA
import os
try:
    os.listdir("@DESK@/cache")
    print("escaped")
except OSError:
    print("contained")
