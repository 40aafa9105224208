// Sorts 20,000 messages into folders by a list of rules. One kind of rule is
// slower than it need be; docs/guide.md finds out which.

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

struct Message {
  int Sender = 0;
  std::string Text;
};

struct Rule {
  virtual ~Rule() = default;
  virtual bool matches(const Message &Mail) const = 0;
};

struct FromSender : Rule {
  explicit FromSender(int Sender) : Sender(Sender) {}
  bool matches(const Message &Mail) const override {
    return Mail.Sender == Sender;
  }
  int Sender;
};

static std::string lowered(std::string Text) {
  for (char &Letter : Text)
    if (Letter >= 'A' && Letter <= 'Z')
      Letter += 'a' - 'A';
  return Text;
}

struct IsReply : Rule {
  bool matches(const Message &Mail) const override {
    return lowered(Mail.Text).compare(0, 3, "re:") == 0;
  }
};

using Rules = std::vector<std::unique_ptr<Rule>>;

static int folderOf(const Message &Mail, const Rules &All) {
  int Folder = 0;
  for (const auto &Each : All) {
    if (Each->matches(Mail))
      break;
    ++Folder;
  }
  return Folder;
}

int main() {
  Rules All;
  All.reserve(5);
  for (int Sender = 0; Sender < 4; ++Sender)
    All.push_back(std::make_unique<FromSender>(Sender));
  All.push_back(std::make_unique<IsReply>());

  Message Mail{0, "RE: " + std::string(4000, 'x')};
  int Replies = 0;
  for (int Number = 0; Number < 20000; ++Number) {
    Mail.Sender = Number % 10;
    Replies += folderOf(Mail, All) == 4;
  }
  std::printf("%d replies\n", Replies);
}
