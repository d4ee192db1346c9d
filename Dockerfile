# The server alone: no hotspot, display or kiosk. See "Docker" in docs/server.md.
FROM debian:13-slim AS python
RUN apt-get update && apt-get install -y --no-install-recommends python3 && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv ca-certificates
WORKDIR /src
COPY requirements/run.txt .
RUN python3 -m venv /opt/joinstick && /opt/joinstick/bin/pip install --no-cache-dir -r run.txt
COPY pyproject.toml README.md LICENSE ./
COPY appliance appliance
RUN /opt/joinstick/bin/pip install --no-cache-dir --no-deps .

FROM python
COPY --from=build /opt/joinstick /opt/joinstick
RUN useradd --uid 1000 joinstick && install -d -o joinstick /data && mkdir /games
USER joinstick
VOLUME /data
EXPOSE 3000 3001
ENTRYPOINT ["/opt/joinstick/bin/joinstick", "--data", "/data", "--games-if-present", "/games", \
    "--admin-host", "0.0.0.0", "--admin-port", "3001"]
