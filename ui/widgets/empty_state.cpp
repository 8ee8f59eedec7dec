#include "ui/widgets/empty_state.h"

#include "ui/icons.h"

#include <QBoxLayout>

namespace skein {

EmptyState::EmptyState(QWidget* parent)
    : QWidget(parent), m_picture(new QToolButton), m_title(wrappedLabel({}, "strong")),
      m_advice(wrappedLabel({}, "faint")), m_button(pushButton("emptyStateButton", {}, [this] {
          const auto run = m_run; // which may replace itself
          run();
      }))
{
    // A button rather than a pixmap, so that the icon follows the theme.
    m_picture->setIconSize({30, 30});
    m_picture->setFocusPolicy(Qt::NoFocus);
    m_picture->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_title->setAlignment(Qt::AlignCenter);
    m_advice->setAlignment(Qt::AlignCenter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(18, 4, 18, 4);
    layout->setSpacing(4);
    layout->addStretch();
    layout->addWidget(m_picture, 0, Qt::AlignCenter);
    layout->addWidget(m_title);
    layout->addWidget(m_advice);
    layout->addSpacing(4);
    layout->addWidget(m_button, 0, Qt::AlignCenter);
    layout->addStretch();
    m_button->hide();
}

void EmptyState::present(const QString& iconName, const QString& title, const QString& advice, const QString& button,
                         std::function<void()> run)
{
    m_picture->setIcon(icon(iconName, QPalette::PlaceholderText));
    m_title->setText(title);
    m_advice->setText(advice);
    m_button->setText(button);
    m_button->setVisible(!button.isEmpty());
    m_run = std::move(run);
    if (parentWidget())
        show();
}

} // namespace skein
