"""Online play without sockets or clocks: bytes and times go in, bytes come out."""
