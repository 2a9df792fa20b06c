# The default sandbox. clawgym builds it on first use, with CLAWGYM_BASE_IMAGE as the base if that is set.
ARG BASE_IMAGE=debian:bookworm-slim
FROM ${BASE_IMAGE}

# A base that has these already needs no network to build.
RUN if ! (command -v python3 && command -v curl && command -v ps); then \
        apt-get update \
        && apt-get install --yes --no-install-recommends python3 curl procps \
        && rm -rf /var/lib/apt/lists/*; \
    fi
