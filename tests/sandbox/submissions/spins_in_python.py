# verdict: TLE
# says: the limit is 1.2 s
import time

while time.process_time() < 5:
    pass
