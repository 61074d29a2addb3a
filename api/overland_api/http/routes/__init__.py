"""One module per family of calls, each with an APIRouter called `router`."""
