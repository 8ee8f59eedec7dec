#include "model/story/files/passage_history.h"

#include "storage/exchange/provenance.h"
#include "storage/exchange/story/source_text.h"
#include "storage/exchange/story/story_files.h"

namespace skein {

WordPairs::WordPairs(std::string_view text)
{
    uint64_t previous = 0;
    for (const std::string_view word : source::wordsOf(text)) {
        m_pairs.push_back(hashBytes(word, previous));
        previous = hashBytes(word);
    }
    std::sort(m_pairs.begin(), m_pairs.end());
    m_pairs.erase(std::unique(m_pairs.begin(), m_pairs.end()), m_pairs.end());
}

WordPairs WordPairs::without(const WordPairs& other) const
{
    WordPairs rest({});
    std::set_difference(m_pairs.begin(), m_pairs.end(), other.m_pairs.begin(), other.m_pairs.end(),
                        std::back_inserter(rest.m_pairs));
    return rest;
}

PassageHistory::PassageHistory(const Snapshot& graph, ElementRef passage, StorySyntax syntax)
{
    std::optional<ValueView> lastBody;
    for (const Index version : passage ? graph.versionsOf(passage) : std::vector<Index>()) {
        const Change change = graph.changeOf(passage.kind, version);
        if (change.deleted)
            continue;
        Content content(change.content);
        if (const auto body = change.content.find(keys::spelledBody()); std::exchange(lastBody, body) != body && body) {
            Content filed = content;
            filed.set(keys::text(), Value::text(textOfBody(body->text(), syntax)));
            m_states.emplace_back(PassageHashes::of(filed, syntax), filed);
        }
        m_states.emplace_back(PassageHashes::of(content, syntax), content);
    }
}

const Content* PassageHistory::find(PassagePart part, uint64_t hash) const
{
    const auto found =
        std::find_if(m_states.begin(), m_states.end(), [&](const auto& state) { return state.first[part] == hash; });
    return found == m_states.end() ? nullptr : &found->second;
}

bool PassageHistory::cameTo(PassagePart part, uint64_t later, const std::optional<PassageHashes>& earlier) const
{
    for (auto state = m_states.rbegin(); state != m_states.rend(); ++state) {
        if (state->first[part] == later)
            return true;
        if (earlier && state->first[part] == (*earlier)[part])
            break;
    }
    return false;
}

std::optional<std::string_view> PassageHistory::sourceOf(std::string_view edited, std::string_view base) const
{
    constexpr size_t leastEvidence = 3;
    const WordPairs editedPairs(edited);
    const WordPairs basePairs(base);
    std::optional<std::string_view> best;
    size_t bestLead = 0;
    for (const auto& state : m_states) {
        const std::string_view text = textIn(state.second, keys::text());
        const WordPairs added = WordPairs(text).without(basePairs);
        const size_t kept = added.sharedWith(editedPairs);
        const size_t missing = added.all().size() - kept;
        if (kept >= leastEvidence * std::max<size_t>(missing, 1) && kept - missing > bestLead) {
            best = text;
            bestLead = kept - missing;
        }
    }
    return best;
}

} // namespace skein
