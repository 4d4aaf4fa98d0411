import os

os.environ["GAMEPROOF_DEBUG"] = "1"  # a method that breaks fails the test, where for a user it only declines
