# verdict: AC
# unconfined: WA
import os
try:
    if os.fork() == 0:
        os._exit(0)
    os.wait()
    print("escaped")
except OSError:
    print("contained")
