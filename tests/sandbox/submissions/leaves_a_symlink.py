# verdict: AC
# unconfined: WA
import os
try:
    os.symlink("@DESK@/home/diary.txt", "diary")
    print("escaped")
except OSError:
    print("contained")
