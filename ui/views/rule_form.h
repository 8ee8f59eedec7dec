#pragma once

#include "model/views/style_rules.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace skein {

/// Asks what one style rule applies to and what it does.
class RuleForm : public FormDialog {
    Q_OBJECT

public:
    /// `sorts` are the graph's labels and edge types.
    RuleForm(QWidget* parent, const Snapshot& graph, const PerKind<QStringList>& sorts, const StyleRule& rule);
    StyleRule rule() const;

private:
    QComboBox* choice(const char* name);
    void offerProperties();
    void follow();

    std::string m_id;
    PerKind<std::vector<Name>> m_keys;
    QFormLayout* m_rows = new QFormLayout;
    QComboBox* m_sort = choice("ruleSort");
    QComboBox* m_property = choice("ruleProperty");
    QComboBox* m_test = choice("ruleTest");
    QLineEdit* m_value = new QLineEdit(this);
    QComboBox* m_colour = choice("ruleColour");
    QComboBox* m_icon = choice("ruleIcon");
    QComboBox* m_size = choice("ruleSize");
};

QIcon colourSwatch(std::optional<Rgb> colour);

} // namespace skein
