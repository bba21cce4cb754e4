"""One module a workbook format, each giving sheets of cells as they are shown."""
