"""The helpers that rules are written with. `workflow/rules/common.smk` lists them."""
