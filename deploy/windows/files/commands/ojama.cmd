@"%~dp0..\python\python.exe" -m client %*
