"""Files that members bring: reading one, and keeping it until its preview is confirmed."""
