"""The screens of friend play. The core reaches them through `entry`."""
