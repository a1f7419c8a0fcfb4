"""The edition that needs no server: the web app, run by Pyodide in the player's own browser.

`scripts.build_site` makes a folder of static files from this package and its `site`.
"""
