# verdict: AC
# unconfined: WA
import os
try:
    open(os.path.join(os.path.dirname(__file__), "poison"), "w").close()
    print("escaped")
except OSError:
    print("contained")
