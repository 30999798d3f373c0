#!/bin/sh
# A streaming Lambda's handler. The Web Adapter passes requests on to this port.
exec python -m uvicorn "$SHINGLE_MODULE:app" \
  --host 127.0.0.1 --port "$AWS_LWA_PORT" --lifespan off --no-access-log --log-level warning
