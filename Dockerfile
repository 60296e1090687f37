FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/timaeus UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# Dependencies first, so that a change to the code does not install them again.
COPY pyproject.toml uv.lock README.md ./
RUN uv sync --locked --no-dev --extra postgres --no-install-project
COPY bot bot
COPY cogs cogs
COPY service service
COPY storage storage
COPY rules rules
RUN uv sync --locked --no-dev --extra postgres --no-editable

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin timaeus \
    && install --directory --owner timaeus --group timaeus /data
COPY --from=build /opt/timaeus /opt/timaeus
ENV PATH=/opt/timaeus/bin:$PATH PYTHONUNBUFFERED=1 TIMAEUS_MONITOR_PORT=9464
USER 10001
# The database, and config.toml if there is one, are looked for in the working folder.
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=20s --start-period=1m CMD ["timaeus", "health"]
ENTRYPOINT ["timaeus"]
CMD ["run"]
