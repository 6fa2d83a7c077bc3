"""A Jupyter server extension that saves each of our widgets as its picture.

A widget lives in its kernel, so one that was saved as a widget would reopen as "model not found".
Installing the package switches this on. It leaves everybody else's outputs alone.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
OURS = {"popout": True}  # in the metadata of the outputs that this may change


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Leave only the picture and text of our widgets in a notebook. A progress bar has neither, and goes."""
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            if OURS.items() <= output.get("metadata", {}).items():
                output["data"].pop(WIDGET_VIEW, None)
                if not output["data"]:
                    cell["outputs"].remove(output)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        drop_widget_views(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
