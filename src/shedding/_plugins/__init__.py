"""Rules, variants and rulesets: finding, checking, combining and asking them."""
