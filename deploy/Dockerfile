# Build from the top of the checkout: docker build -f deploy/Dockerfile -t ojama-lobby .
FROM python:3.13-slim

RUN useradd --uid 10001 --user-group --home-dir /data ojama \
    && install -d -o ojama -g ojama -m 700 /data

COPY . /src
RUN python3 -m venv /opt/ojama \
    && /opt/ojama/bin/pip install --no-cache-dir -c /src/constraints.txt "/src[cluster]"

# Variables and not flags, so that backup, restore and reset-password find the data too.
ENV PATH=/opt/ojama/bin:$PATH \
    OJAMA_LOBBY_DATA=/data \
    OJAMA_LOBBY_HOST=0.0.0.0 \
    OJAMA_LOBBY_PORT=7465 \
    XDG_CACHE_HOME=/tmp

USER 10001:10001
VOLUME /data
EXPOSE 7465 7465/udp

HEALTHCHECK --start-period=30s CMD ["python3", "-c", \
    "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/healthz' % os.environ['OJAMA_LOBBY_PORT'], timeout=5)"]

# No shell in between, so that SIGTERM reaches the lobby and it drains.
ENTRYPOINT ["ojama-lobby"]
CMD ["serve"]
