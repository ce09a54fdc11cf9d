@"%~dp0..\python\python.exe" -m lobby_server %*
