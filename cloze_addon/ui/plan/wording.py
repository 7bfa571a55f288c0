from ...sync.wording import counted as counted  # noqa: PLC0414
