"""Most tests end by checking that their forked server logged nothing, so its log must arrive."""

import socket

from tests.support.forked_server import ForkedServer


def test_a_forked_server_logs_its_errors_and_keeps_them_over_a_restart(tmp_path):
    with ForkedServer(tmp_path) as server:
        for times in (1, 2):
            with socket.create_connection(("127.0.0.1", server.port)) as connection:
                connection.sendall(b"nonsense\r\n\r\n")
                assert connection.recv(100).startswith(b"HTTP/1.1 400")
            assert server.errors.count("Invalid HTTP request") == times
            server.kill()
            server.start()
