ARG BASE_IMAGE=debian:bookworm-slim
FROM $BASE_IMAGE
RUN (command -v curl && command -v python3) || (apt-get update && apt-get install -y curl python3)
RUN echo ours > /opt/marker
