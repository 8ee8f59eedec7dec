#include "model/story/writing/redraft.h"

#include "storage/wording.h"

namespace skein {

namespace {

/// The usual way first, and then those for names that brackets cannot hold.
std::vector<std::string> waysToLink(Dialect dialect, std::string_view target)
{
    const std::string name(target);
    const std::string quoted = '"' + spelledFor(Quoting::Double, name) + '"';
    switch (dialect) {
    case Dialect::Yarn:
        return {"-> " + name + "\n    <<jump " + name + ">>"};
    case Dialect::SugarCube:
        return {"[[" + name + "]]", "<<link " + quoted + ' ' + quoted + ">><</link>>"};
    case Dialect::Chapbook:
        return {"[[" + name + "]]", "[continue]\n[[" + name + "]]", "{link to: " + quoted + '}'};
    default:
        return {"[[" + name + "]]", "(link-goto: " + quoted + ')'};
    }
}

} // namespace

void Redraft::replace(Index passage, TextSpan span, std::string text)
{
    m_changes[passage].replacements[{span.begin, span.end}] = std::move(text);
}

void Redraft::unlink(Index passage, const Link& link)
{
    replace(passage, link.cut, link.remains);
}

Status Redraft::appendLink(Index passage, std::string_view target)
{
    const std::string text = textOf(passage);
    const std::string gap = text.empty() || text.back() == '\n' ? "" : "\n";
    for (const std::string& link :
         m_story.passageAt(passage)->isCode ? std::vector<std::string>() : waysToLink(m_story.dialect(), target)) {
        const Markup markup = Markup::of(std::string(text).append(gap).append(link), m_story.dialect());
        if (!markup.links.empty() && markup.links.back().whole.begin >= text.size() &&
            markup.links.back().name == target) {
            m_changes[passage].appended += gap + link;
            return {};
        }
    }
    return Error{ErrorCode::BadInput, QObject::tr("A link to %1 cannot be written at the end of %2.")
                                          .arg(inQuotes(target), inQuotes(m_story.passageAt(passage)->name))};
}

void Redraft::set(Index passage, Name key, std::optional<Value> value)
{
    m_changes[passage].fields.emplace_back(key, std::move(value));
}

std::string Redraft::textOf(Index passage) const
{
    const std::string_view original = m_story.passageAt(passage)->text;
    const auto changes = m_changes.find(passage);
    if (changes == m_changes.end())
        return std::string(original);
    std::string text;
    size_t done = 0;
    for (const auto& [span, replacement] : changes->second.replacements) {
        if (span.first < done)
            continue;
        text.append(original.substr(done, span.first - done)).append(replacement);
        done = span.second;
    }
    return text.append(original.substr(done)).append(changes->second.appended);
}

void Redraft::addTo(ChangeSet& changes) const
{
    for (const auto& [passage, own] : m_changes) {
        const Change change = m_story.graph()->change({Kind::Node, passage});
        Content content(change.content);
        if (!own.replacements.empty() || !own.appended.empty())
            content.set(keys::text(), Value::text(textOf(passage)));
        for (const auto& [key, value] : own.fields)
            value ? content.set(key, *value) : content.remove(key);
        changes.add(change, content);
    }
}

} // namespace skein
