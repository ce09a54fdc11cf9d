# A lobby behind Caddy, on Linux. It reads .env in this folder: see docs/deploy.md.

x-service: &service
  # Published ports can hide players behind Docker's own address, and limits and bans need theirs.
  network_mode: host
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 16384 # the proxy holds two sockets for each of 4,000 players
  logging:
    driver: local # it rotates, and the default does not

services:
  lobby:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      OJAMA_LOBBY_HOST: 127.0.0.1
      OJAMA_LOBBY_UDP_HOST: 0.0.0.0 # UDP port 7465, for direct lanes, cannot go through the proxy
      OJAMA_LOBBY_TRUSTED_PROXY: 127.0.0.1
      OJAMA_LOBBY_PUBLIC_URL: https://${OJAMA_DOMAIN:?set it in .env}
    volumes:
      - lobby:/data
    init: true
    stop_grace_period: 150s # longer than drain_seconds
    depends_on: [proxy] # so the proxy stops last, and carries matches while they drain

  proxy:
    <<: *service
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      OJAMA_DOMAIN: ${OJAMA_DOMAIN:?set it in .env}
      OJAMA_LOBBY_PORT: ${OJAMA_LOBBY_PORT:-7465}
      CADDY_ADMIN: unix//tmp/admin.sock # not a port that the whole server can reach
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    tmpfs: [/tmp, /config]

volumes:
  lobby:
    name: ojama-lobby
  certificates:
    name: ojama-certificates
