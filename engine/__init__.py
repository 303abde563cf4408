"""The rules: state, dice, boards, scenarios, rulesets and the replayer."""
