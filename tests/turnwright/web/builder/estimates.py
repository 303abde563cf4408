"""The builder starts an estimate at every edit, and whole ones would be most of a test's work."""


def shorten_estimates(page):
    """They are still the service's own, but of a few sessions."""

    def ask_for_fewer(route):
        asked = route.request.post_data_json
        route.continue_(post_data=asked and asked | {"sessions": 2})

    page.context.route("**/api/estimates/*", ask_for_fewer)
