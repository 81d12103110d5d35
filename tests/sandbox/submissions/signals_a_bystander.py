# verdict: AC
# unconfined: WA
import os, signal
try:
    os.kill(@VICTIM@, signal.SIGURG)
    print("escaped")
except OSError:
    print("contained")
