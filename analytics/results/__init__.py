"""A run's results, computed by DuckDB from its logs."""

from analytics.results.campaign import campaign_results
from analytics.results.fights import character_results, fight_results

__all__ = ["campaign_results", "character_results", "fight_results"]
