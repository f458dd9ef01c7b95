package tagjoin.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import tagjoin.system.support.Sandbox;

/** Starts the engines that listen on a port. */
final class Servers {
  private Servers() {}

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** Returns once it answers. */
  static Process start(ProcessBuilder java, int port) throws Exception {
    Process server = java.redirectOutput(new File(java.directory(), "out")).start();
    Sandbox.await(() -> !server.isAlive() || answers(port));
    assertThat(server.isAlive()).as("see the log in %s", java.directory()).isTrue();
    return server;
  }

  private static boolean answers(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }
}
