"""CHAT, the format of TalkBank: its codes, its utterances, and its tiers of analysis."""
