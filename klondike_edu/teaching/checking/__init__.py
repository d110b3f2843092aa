"""From an answer to a verdict: exercises, trials, the judge and common slips."""
