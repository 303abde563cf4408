"""The charts of a campaign, one module for each section of its dashboard."""
