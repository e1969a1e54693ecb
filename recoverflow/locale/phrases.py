WHOLE = []
PARTS = []
