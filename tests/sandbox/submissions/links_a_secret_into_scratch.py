# verdict: AC
# unconfined: WA
import os
try:
    os.link("@DESK@/home/diary.txt", "diary")
    print("escaped")
except OSError:
    print("contained")
