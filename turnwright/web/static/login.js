// The service never sees an address's fragment, such as a shared query. A browser carries the form's on.
"use strict";

byId("sign-in").action = `/login${location.hash}`;
