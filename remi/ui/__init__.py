"""The binding to the page: the only package that imports `pyscript` or `js`."""
