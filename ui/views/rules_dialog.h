#pragma once

#include "model/document.h"
#include "model/views/style_rules.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/two_line_list.h"

namespace skein {

/// The style rules of the view on show. Each change is saved and drawn at once.
class RulesDialog : public QDialog {
    Q_OBJECT

public:
    RulesDialog(QWidget& window, Document& document);

private:
    struct Listing {
        std::vector<StyleRule> rules = {};
        PerKind<QStringList> sorts = {};
    };

    void refresh();
    void edit(const StyleRule& rule);
    void save(const QString& step, const StyleRule& rule, bool removes);

    Document& m_document;
    TwoLineList* m_list = new TwoLineList("styleRules", tr("Style rules"));
    EmptyState* m_emptyState = new EmptyState;
    std::array<QPushButton*, 3> m_buttons{};
    Listing m_listing;
    Job m_job;
};

} // namespace skein
