import os

# A quick share by default. HANDBILL_SEEDS=200 runs the long check.
SEEDS = [f"property-{number}" for number in range(int(os.environ.get("HANDBILL_SEEDS", "8")))]
FOR_THE_ODDS = 500 if "HANDBILL_SEEDS" in os.environ else 120
