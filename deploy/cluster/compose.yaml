# Three nodes that act as one lobby, behind Caddy, on Linux. It reads .env in this folder: see
# docs/deploy.md.

x-service: &service
  # Published ports can hide players behind Docker's own address, and limits and bans need theirs.
  network_mode: host
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536 # the proxy holds two sockets for each player
  logging:
    driver: local # it rotates, and the default does not

x-node: &node
  <<: *service
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  env_file: .env
  volumes:
    - lobby:/data # for desyncs, and for a single lobby's database that is to be moved
  init: true
  stop_grace_period: 150s # longer than drain_seconds
  depends_on: # so these stop last, and carry matches while they drain
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
    proxy: { condition: service_started }

x-options: &options
  OJAMA_LOBBY_HOST: 127.0.0.1
  OJAMA_LOBBY_UDP_HOST: 0.0.0.0 # each node's UDP port has the number of its TCP port
  OJAMA_LOBBY_TRUSTED_PROXY: 127.0.0.1
  OJAMA_LOBBY_PUBLIC_URL: https://${OJAMA_DOMAIN:?set it in .env}
  OJAMA_LOBBY_DATABASE: postgresql://ojama:${OJAMA_SECRET:?set it in .env}@127.0.0.1:5432/ojama
  OJAMA_LOBBY_REDIS: redis://:${OJAMA_SECRET}@127.0.0.1:6379

services:
  node1:
    <<: *node
    environment:
      <<: *options
      OJAMA_LOBBY_PORT: 7471
      OJAMA_LOBBY_NODE_URL: https://${OJAMA_DOMAIN}/node1

  node2:
    <<: *node
    environment:
      <<: *options
      OJAMA_LOBBY_PORT: 7472
      OJAMA_LOBBY_NODE_URL: https://${OJAMA_DOMAIN}/node2

  node3:
    <<: *node
    environment:
      <<: *options
      OJAMA_LOBBY_PORT: 7473
      OJAMA_LOBBY_NODE_URL: https://${OJAMA_DOMAIN}/node3

  postgres:
    <<: *service
    image: postgres:17
    user: postgres
    command: [postgres, -c, listen_addresses=127.0.0.1]
    environment:
      POSTGRES_USER: ojama
      POSTGRES_PASSWORD: ${OJAMA_SECRET}
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256 # or it would trust all of this server's users
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ojama]
      interval: 5s
      start_period: 60s
    volumes:
      - postgres:/var/lib/postgresql/data
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    shm_size: 256m

  redis: # it holds nothing that the nodes cannot put back, so it saves nothing
    <<: *service
    image: redis:7
    user: redis
    command:
      [redis-server, --bind, 127.0.0.1, --port, "6379", --save, "", --requirepass, "${OJAMA_SECRET}"]

  proxy:
    <<: *service
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      OJAMA_DOMAIN: ${OJAMA_DOMAIN:?set it in .env}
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
  postgres:
    name: ojama-postgres
