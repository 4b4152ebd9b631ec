"""`warmup`."""

from zhaiyao.cli.terminal import tell


def warmup() -> None:
    """Compile every kernel now, as for an image build."""
    from zhaiyao.jit.registry import cache_folder
    from zhaiyao.warmup import warm_up

    warm_up()
    tell(f"Ready. The kernels are in {cache_folder()}.")
