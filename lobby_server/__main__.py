from lobby_server.commands import main

if __name__ == "__main__":
    main()
