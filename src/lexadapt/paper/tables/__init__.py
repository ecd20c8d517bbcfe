"""Section 5: Tables 2-4, the verdicts on the paper's claims, and the figures."""
