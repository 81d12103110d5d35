# verdict: AC
# unconfined: WA
import os
try:
    os.kill(os.getppid(), 0)
    print("escaped")
except OSError:
    print("contained")
