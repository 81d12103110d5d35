# verdict: RE
# says: SIGABRT
import os

os.abort()
