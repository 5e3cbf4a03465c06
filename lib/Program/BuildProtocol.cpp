#include "Program/BuildProtocol.h"

#include "Program/Serialization.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <sys/socket.h>

using namespace llvm;

namespace oclc {

template <class Coder> static void members(Coder &C, BuildInput &I) {
  C(I.Kind, I.Bytes);
}

template <class Coder> static void members(Coder &C, EmbeddedHeader &H) {
  C(H.Name, H.Text);
}

template <class Coder> static void members(Coder &C, BuildRequest &R) {
  C(R.Action, R.Options, R.Inputs, R.Headers, R.Directory, R.Features,
    R.Code.Wanted, R.Code.Kernel, R.Code.Facts, R.Code.Lanes,
    R.Code.TakesAllNumbers, R.Code.Checks);
}

template <class Coder> static void members(Coder &C, Dependency &D) {
  C(D.Path, D.Found, D.Checksum, D.Identity);
}

template <class Coder> static void members(Coder &C, BuildResponse &R) {
  C(R.Status, R.Log, R.Binary, R.Dependencies, R.Repeatable);
}

template <class T> static std::string encodeMessage(const T &Record) {
  Encoder Out;
  Out(BuildProtocolVersion, Record);
  return std::move(Out.Bytes);
}

template <class T> static std::optional<T> decodeMessage(StringRef Message) {
  uint32_t Version = 0;
  T Record;
  Decoder In(Message);
  In(Version, Record);
  if (Version != BuildProtocolVersion || !In.finished())
    return std::nullopt;
  return Record;
}

std::string encode(const BuildRequest &Request) {
  return encodeMessage(Request);
}

std::string encode(const BuildResponse &Response) {
  return encodeMessage(Response);
}

std::optional<BuildRequest> decodeRequest(StringRef Message) {
  return decodeMessage<BuildRequest>(Message);
}

std::optional<BuildResponse> decodeResponse(StringRef Message) {
  return decodeMessage<BuildResponse>(Message);
}

bool sendMessage(int Socket, StringRef Message) {
  Encoder Frame;
  Frame(Message);
  for (StringRef Rest = Frame.Bytes; !Rest.empty();) {
    ssize_t Sent = sys::RetryAfterSignal(-1, send, Socket, Rest.data(),
                                         Rest.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return false;
    Rest = Rest.drop_front(Sent);
  }
  return true;
}

static bool receiveBytes(int Socket, char *Data, size_t Size) {
  while (Size > 0) {
    ssize_t Received =
        sys::RetryAfterSignal(-1, recv, Socket, Data, Size, MSG_WAITALL);
    if (Received <= 0)
      return false;
    Data += Received;
    Size -= Received;
  }
  return true;
}

std::optional<std::string> receiveMessage(int Socket) {
  constexpr uint64_t MaxMessageSize = 4ULL << 30;
  uint64_t Size = 0;
  if (!receiveBytes(Socket, reinterpret_cast<char *>(&Size), sizeof(Size)) ||
      Size > MaxMessageSize)
    return std::nullopt;
  std::string Message(Size, '\0');
  if (!receiveBytes(Socket, Message.data(), Size))
    return std::nullopt;
  return Message;
}

std::optional<std::vector<std::string>> splitOptions(StringRef Options) {
  std::vector<std::string> Words;
  for (Options = Options.ltrim(); !Options.empty(); Options = Options.ltrim()) {
    std::string &Word = Words.emplace_back();
    bool Quoted = false;
    while (!Options.empty() && (Quoted || !isSpace(Options.front()))) {
      if (Options.consume_front("\\\"")) {
        Word += '"';
      } else if (Options.consume_front("\"")) {
        Quoted = !Quoted;
      } else if (!Quoted && Options.consume_front("\\ ")) {
        Word += ' ';
      } else {
        Word += Options.front();
        Options = Options.drop_front();
      }
    }
    if (Quoted)
      return std::nullopt;
  }
  return Words;
}

} // namespace oclc
