#include "source/assembly_panel.h"

#include "common/background.h"
#include "common/wording.h"
#include "editor/editor_panel.h"
#include "editor/line_link.h"
#include "language/translated.h"
#include "session/session.h"
#include "source/listing_view.h"
#include "support/text.h"

#include <algorithm>

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace warpsmith::ui {
namespace {

enum Form { Sass, Ptx, Both };

constexpr int pauseMilliseconds = 700;
constexpr std::size_t mostRecent = 6;

} // namespace

AssemblyPanel::AssemblyPanel(Session& session, EditorPanel& editor)
    : session_(session), editor_(editor), link_(&editor.link()), form_(new QComboBox),
      compile_(makeAction(this, "listAssembly", tr("Show PTX and SASS"),
                          tr("Compile the text in the editor and show its instructions"),
                          "Shift+F7")),
      sass_(new ListingView("sass")), ptx_(new ListingView("ptx")), note_(noteLabel()),
      filler_(new QWidget) {
    form_->setObjectName("assemblyForm");
    form_->setAccessibleName(tr("Kind of instructions"));
    form_->setToolTip(tr("SASS is what the GPU runs. PTX is the compiler's step before it, and "
                         "what the emulator runs."));
    form_->addItems({QStringLiteral("SASS"), QStringLiteral("PTX"), tr("Both")});
    sass_->setAccessibleName(QStringLiteral("SASS"));
    ptx_->setAccessibleName(QStringLiteral("PTX"));
    note_->setObjectName("assemblyNote");

    auto* header = new QHBoxLayout;
    header->addWidget(form_);
    header->addStretch();
    header->addWidget(actionButton(compile_));
    QBoxLayout* layout = panelLayout(this);
    layout->addLayout(header);
    layout->addWidget(ptx_, 1);
    layout->addWidget(sass_, 1);
    layout->addWidget(note_);
    layout->addWidget(filler_, 1);

    LineLink* link = &editor.link();
    const auto hover = [this, link](int line) { highlight(line > 0 ? line : link->cursorLine()); };
    for (ListingView* view : {sass_, ptx_}) {
        connect(view, &ListingView::hovered, link, hover);
        connect(view, &ListingView::picked, link, &LineLink::goTo);
    }
    connect(link, &LineLink::hovered, this, hover);
    connect(link, &LineLink::cursorMoved, this, [this](int line) {
        highlight(line);
        reveal(line);
    });
    pause_.setSingleShot(true);
    pause_.setInterval(pauseMilliseconds);
    connect(&pause_, &QTimer::timeout, this, [this] { compile(false, false); });
    connect(compile_, &QAction::triggered, this, [this] {
        begun_ = true;
        emit wantsAttention();
        compile(current() && shown_.listings->needsRun, true);
    });
    connect(form_, &QComboBox::activated, this, [this, link] {
        refresh();
        this->layout()->activate();
        reveal(link->cursorLine());
    });
    connect(&editor, &EditorPanel::textSettled, this, &AssemblyPanel::followEditor);
    refresh();
}

AssemblyPanel::~AssemblyPanel() {
    stop_.request_stop();
}

void AssemblyPanel::begin() {
    begun_ = true;
    if (!current() && compiling_ != editor_.source()) {
        compile(false, true);
    }
}

bool AssemblyPanel::current() const {
    return shown_.listings && shown_.source == editor_.source();
}

void AssemblyPanel::followEditor() {
    if (!isVisible()) {
        return;
    }
    const std::string source = editor_.source();
    if (compiling_ != source) {
        stop_.request_stop();
        compiling_.reset();
    }
    pause_.stop();
    if (const auto known = std::ranges::find(recent_, source, &Compiled::source);
        known != recent_.end()) {
        present(*known);
        return;
    }
    if (begun_ && !compiling_ && !current()) {
        pause_.start();
    }
    refresh();
}

void AssemblyPanel::compile(bool mayRun, bool asked) {
    pause_.stop();
    std::exchange(stop_, {}).request_stop();
    compiling_ = editor_.source();
    const auto finish = [this, source = *compiling_, stop = stop_.get_token()](
                            const std::shared_ptr<const Listings>& listings) {
        if (stop.stop_requested()) {
            return;
        }
        compiling_.reset();
        std::erase_if(recent_, [&](const Compiled& one) { return one.source == source; });
        recent_.push_front({source, listings});
        recent_.resize(std::min(recent_.size(), mostRecent));
        present(recent_.front());
    };
    const auto work = [finish, mayRun, source = *compiling_, stop = stop_.get_token()](
                          Evaluator& evaluator, bool unconfined) -> Background::Delivery {
        return std::bind_front(finish, std::make_shared<const Listings>(
                                           evaluator.listings(source, mayRun, stop, unconfined)));
    };
    const auto failed = [finish](const QString& message) {
        finish(std::make_shared<const Listings>(Listings::failed(message.toStdString())));
    };
    // Moving to another candidate is no occasion for a question.
    const std::function<void()> retry = [this, mayRun] { compile(mayRun, true); };
    session_.runErrand(this, {.origin = editor_.origin(),
                              .activity = "Compiling the editor's text",
                              .stop = stop_.get_token(),
                              .work = work,
                              .failed = failed,
                              .retry = asked ? retry : nullptr});
    refresh();
}

void AssemblyPanel::present(Compiled compiled) {
    if (compiled.listings != shown_.listings) {
        shown_ = std::move(compiled);
        const Listings& listings = *shown_.listings;
        sass_->listing().setListing({shown_.listings, &listings.sass});
        ptx_->listing().setListing({shown_.listings, &listings.ptx});
        if (listings.sass.functions.empty() && !listings.ptx.functions.empty()) {
            form_->setCurrentIndex(Both); // The PTX, and why there is no SASS.
        }
        refresh();
        layout()->activate();
        reveal(link_->cursorLine());
    } else {
        refresh();
    }
}

std::vector<ListingView*> AssemblyPanel::shownViews() const {
    std::vector<ListingView*> views;
    if (form_->currentIndex() != Ptx && sass_->model()->rowCount() > 0) {
        views.push_back(sass_);
    }
    if (form_->currentIndex() != Sass && ptx_->model()->rowCount() > 0) {
        views.push_back(ptx_);
    }
    return views;
}

void AssemblyPanel::refresh() {
    const std::vector<ListingView*> views = shownViews();
    const bool fresh = current();
    std::set<int> lines;
    for (ListingView* view : {sass_, ptx_}) {
        const bool shown = std::ranges::count(views, view) > 0;
        view->setVisible(shown);
        view->listing().setStale(!fresh);
        for (const auto& [line, rows] : view->listing().rowsByLine()) {
            if (shown && fresh && isVisible()) {
                lines.insert(line);
            }
        }
    }
    filler_->setVisible(views.empty());
    link_->tint(lines);
    highlight(link_->cursorLine());
    if (fresh) {
        compile_->setText(shown_.listings->needsRun ? tr("Run it and show") : tr("List again"));
    } else {
        compile_->setText(tr("Show PTX and SASS"));
    }
    compile_->setEnabled(!compiling_);
    note_->setText(describe());
}

QString AssemblyPanel::describe() const {
    if (compiling_ || pause_.isActive()) {
        return shownViews().empty() ? tr("Compiling…")
                                    : tr("Compiling… These instructions are of an earlier text.");
    }
    if (!current()) {
        return tr("The instructions that the compiler makes of the source are shown here, each in "
                  "the colour of its line. That needs no GPU, and runs nothing.");
    }
    const Listings& listings = *shown_.listings;
    if (listings.needsRun) {
        return tr("Triton compiles a kernel when it is called, so this Python has to run once.");
    }
    const std::string& problem = form_->currentIndex() == Ptx || listings.sass.problem.empty()
                                     ? listings.ptx.problem
                                     : listings.sass.problem;
    if (!problem.empty()) {
        return translated(shorten(oneLine(problem), 400));
    }
    return shownViews().empty() ? tr("The source has no device code.")
                                : tr("Compiled by %1.").arg(qs(listings.method));
}

void AssemblyPanel::highlight(int line) {
    if (!isVisible()) {
        return;
    }
    bool linked = false;
    for (ListingView* view : shownViews()) {
        view->listing().highlight(line);
        const auto rows = view->listing().rowsByLine().find(line);
        linked = linked || (rows != view->listing().rowsByLine().end() &&
                            view->listing().lineOf(rows->second.front()) == line);
    }
    link_->highlight(linked ? line : 0);
}

void AssemblyPanel::reveal(int line) {
    for (ListingView* view : shownViews()) {
        view->reveal(line);
    }
}

void AssemblyPanel::showEvent(QShowEvent* /*event*/) {
    link_->setBeside(true);
    followEditor();
}

void AssemblyPanel::hideEvent(QHideEvent* /*event*/) {
    pause_.stop();
    if (link_) {
        link_->tint({});
        link_->setBeside(false);
    }
}

} // namespace warpsmith::ui
