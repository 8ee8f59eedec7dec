#include "model/views/style_rules.h"

#include "model/display/display_text.h"
#include "storage/wording.h"

namespace skein {

namespace {

constexpr std::array<std::string_view, 7> storedTests = {"is",      "is-not", "contains",  "at-least",
                                                         "at-most", "is-set", "is-missing"};

} // namespace

StyleRule StyleRule::from(std::string_view id, ContentView content)
{
    const auto text = [&](const char* key) { return content.find(Name(key)).value_or(ValueView()).text(); };
    StyleRule rule{std::string(id),
                   {text("kind") == kindName(Kind::Edge) ? Kind::Edge : Kind::Node, Name(text("label"))},
                   colourIn(content),
                   std::string(text("icon"))};
    if (const auto* test = std::find(storedTests.begin(), storedTests.end(), text("test")); test != storedTests.end())
        rule.filter.conditions.push_back(
            {Name(text("property")), Condition::Test(test - storedTests.begin()), toQString(text("value"))});
    const double scale = content.find(Name("scale")).value_or(ValueView()).toNumber().value_or(1);
    rule.scale = scale >= 0.25 && scale <= 4 ? scale : 1;
    return rule;
}

std::vector<StyleRule> StyleRule::allOf(const Snapshot& graph)
{
    std::vector<StyleRule> rules;
    graph.forEachLive(Kind::View, [&](const Version& view) {
        if (const std::string_view key = graph.table(Kind::View).key(view.element); key.starts_with(keyPrefix))
            rules.push_back(from(key.substr(keyPrefix.size()), view.content()));
    });
    std::sort(rules.begin(), rules.end(), [](const StyleRule& a, const StyleRule& b) { return a.id < b.id; });
    rules.resize(std::min(rules.size(), most));
    return rules;
}

void StyleRule::addTo(ChangeSet& changes) const
{
    Content content = Look{.colour = colour}.content();
    const auto put = [&](const char* key, std::string_view text) { content.set(Name(key), Value::text(text)); };
    put("kind", kindName(filter.kind));
    put("label", filter.labelOrType.text());
    put("icon", icon);
    for (const Condition& condition : filter.conditions) {
        put("property", condition.key.text());
        put("test", storedTests.at(size_t(condition.test)));
        put("value", condition.text.toStdString());
    }
    changes.add(Change{.kind = Kind::View}.named(std::string(keyPrefix) + id),
                content.set(Name("scale"), Value::number(scale)));
}

void StyleRule::removeFrom(ChangeSet& changes) const
{
    changes.remove(Kind::View, std::string(keyPrefix) + id);
}

QString StyleRule::describe() const
{
    QStringList parts;
    if (!filter.labelOrType.isEmpty())
        parts << toQString(filter.labelOrType.text());
    for (const Condition& condition : filter.conditions)
        parts << displayKey(condition.key) + u' ' + Condition::testNames().at(int(condition.test)) +
                     (condition.test < Condition::Test::IsSet ? u' ' + condition.text : QString());
    return !parts.isEmpty()            ? onOneLine(parts.join(", "))
           : filter.kind == Kind::Node ? QObject::tr("All nodes")
                                       : QObject::tr("All edges");
}

} // namespace skein
