"""Makes the static site: the page, the service worker, the runtimes and the app's own code."""
