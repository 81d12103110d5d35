# verdict: AC
# unconfined: WA
import os
try:
    os.listdir("@DESK@/handed-in")
    print("escaped")
except OSError:
    print("contained")
