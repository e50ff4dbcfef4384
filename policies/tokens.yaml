# Credential formats, from each provider's documentation. This file is always loaded: logs and messages are masked by it.
# A pattern is tried only on text that holds one of its keywords. Begin it with literal text, which is found quickly,
# and bound any repeat that can be followed by a failure, so that a search stays linear.
version: 1
description: The formats of well-known credentials.

tokens:
  - name: private key
    keywords: PRIVATE KEY
    pattern: '-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\s"''+,]|\\[rn]|[A-Z][\w-]{1,20}: [^\n\\]{1,80}+){1,200}+(?P<secret>[A-Za-z0-9+/]{20}[A-Za-z0-9+/=\s\\]*)'
  - name: age secret key
    keywords: AGE-SECRET-KEY-1
    pattern: 'AGE-SECRET-KEY-1[0-9A-Z]{58}'

  # Clouds
  - name: AWS access key
    keywords: [AKIA, ASIA]
    pattern: 'A[KS]IA[0-9A-Z]{16}\b'
  - name: AWS secret key
    keywords: [_ACCESS_KEY, _access_key, AccessKey]
    pattern: '(?:_ACCESS_KEY|_access_key|ecretAccessKey(?<=[sS]ecretAccessKey))[\\"''\s:=]{1,8}(?P<secret>[A-Za-z0-9/+]{40})(?![A-Za-z0-9/+])'
  - name: Amazon Bedrock key
    keywords: ABSKQmVkcm9ja0FQSUtleS
    pattern: 'ABSKQmVkcm9ja0FQSUtleS[A-Za-z0-9+/=]{60,}'
  - name: Google API key
    keywords: AIza
    pattern: 'AIza[\w-]{35}'
  - name: Google OAuth secret
    keywords: [GOCSPX-, ya29.]
    pattern: 'GOCSPX-[\w-]{28}|ya29\.[\w.-]{50,}'
  - name: Azure access key
    keywords: [AccountKey=, SharedAccessKey=]
    # The storage emulator's key, which begins Eby8vdM02, is published.
    pattern: '(?:AccountKey|SharedAccessKey)=(?!Eby8vdM02)(?P<secret>[A-Za-z0-9+/]{43,86}={1,2})'
  - name: DigitalOcean token
    keywords: _v1_
    pattern: 'do[opr]_v1_[0-9a-f]{64}'
  - name: Heroku key
    keywords: HRKU-
    pattern: 'HRKU-[\w-]{36,}'
  - name: Netlify token
    keywords: nfp_
    pattern: 'nfp_[A-Za-z0-9]{36}'
  - name: 1Password token
    keywords: ops_eyJ
    pattern: 'ops_eyJ[\w+/=-]{200,}'
  - name: Vault token
    keywords: [hvs., hvb.]
    pattern: 'hv[sb]\.(?=[\w-]{0,23}[A-Z0-9])[\w-]{24,}'
  - name: Terraform Cloud token
    keywords: .atlasv1.
    pattern: '\.atlasv1\.(?P<secret>[\w=-]{60,})'
  - name: Pulumi token
    keywords: pul-
    pattern: 'pul-[0-9a-f]{40}'
  - name: Databricks token
    keywords: dapi
    pattern: 'dapi[0-9a-f]{32}'
  - name: Doppler token
    keywords: dp.
    pattern: 'dp\.(?:pt|st|sa|ct)\.(?:[\w-]{2,35}\.)?[A-Za-z0-9]{40,44}'
  - name: Supabase secret
    keywords: [sbp_, sb_secret_]
    pattern: 'sb(?:p_[0-9a-f]{40}|_secret_[\w-]{30,})'
  - name: PlanetScale secret
    keywords: pscale_
    pattern: 'pscale_(?:tkn|pw|oauth)_[\w.=-]{32,}'
  - name: Tailscale key
    keywords: tskey-
    pattern: 'tskey-[a-z]{3,10}-[A-Za-z0-9]{8,20}-[A-Za-z0-9]{20,}'

  # Code hosts and registries
  - name: GitHub token
    keywords: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_]
    pattern: 'g(?:h[pousr]_[A-Za-z0-9]{36,}|ithub_pat_[A-Za-z0-9]{22}\w{30,})'
  - name: GitLab token
    keywords: [glpat-, glrt-, gldt-, glptt-]
    pattern: 'gl(?:pat|rt|dt|ptt)-[\w-]{20,}(?:\.[\w-]+)*'
  - name: Atlassian token
    keywords: [ATATT3, ATCTT3]
    pattern: 'AT[AC]TT3[\w=-]{100,}'
  - name: npm token
    keywords: npm_
    pattern: 'npm_[A-Za-z0-9]{36,}'
  - name: PyPI token
    keywords: pypi-AgE
    pattern: 'pypi-AgE[\w-]{50,}'
  - name: RubyGems key
    keywords: rubygems_
    pattern: 'rubygems_[0-9a-f]{48}'
  - name: Docker token
    keywords: dckr_
    pattern: 'dckr_[po]at_[\w-]{27,}'

  # Models
  - name: Anthropic key
    keywords: sk-ant-
    pattern: 'sk-ant-(?=[\w-]{0,31}[A-Z0-9])[\w-]{32,}'
  - name: OpenAI key
    keywords: sk-
    pattern: 'sk-(?:(?:proj|svcacct|admin)-(?=[\w-]{0,39}[A-Z])[\w-]{40,}|[A-Za-z0-9]{32,})'
  - name: OpenRouter key
    keywords: sk-or-v1-
    pattern: 'sk-or-v1-[0-9a-f]{64}'
  - name: Hugging Face token
    keywords: hf_
    pattern: 'hf_[A-Za-z0-9]{34,40}\b'
  - name: Groq key
    keywords: gsk_
    pattern: 'gsk_[A-Za-z0-9]{52}'
  - name: Replicate token
    keywords: r8_
    pattern: 'r8_[A-Za-z0-9]{37}'
  - name: Perplexity key
    keywords: pplx-
    pattern: 'pplx-[A-Za-z0-9]{48}'
  - name: LangSmith key
    keywords: lsv2_
    pattern: 'lsv2_(?:pt|sk)_[0-9a-f]{32}_[0-9a-f]{10}'
  - name: xAI key
    keywords: xai-
    pattern: 'xai-[A-Za-z0-9]{80}'

  # Services
  - name: Slack token
    keywords: [xox, xapp-]
    pattern: 'x(?:ox[abeprs]|app)-\d[A-Za-z0-9-]{20,}'
  - name: Slack webhook
    keywords: hooks.slack.com/
    pattern: 'hooks\.slack\.com/services/T\w{8,12}/B\w{8,12}/(?P<secret>[A-Za-z0-9]{24})'
  - name: Discord webhook
    keywords: /api/webhooks/
    pattern: 'discord(?:app)?\.com/api/webhooks/\d{17,20}/(?P<secret>[\w-]{60,})'
  - name: Telegram bot token
    keywords: ":AA"
    pattern: ':AA(?<=\d{8}:AA)[\w-]{33}(?![\w-])'
  - name: Stripe secret key
    keywords: [k_live_, whsec_]
    pattern: '[sr]k_live_[A-Za-z0-9]{20,}|whsec_[A-Za-z0-9]{32,}'
  - name: Square secret
    keywords: [sq0atp-, sq0csp-]
    pattern: 'sq0(?:atp|csp)-[\w-]{22,}'
  - name: Shopify token
    keywords: [shpat_, shpca_, shppa_, shpss_]
    pattern: 'shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}'
  - name: SendGrid key
    keywords: SG.
    pattern: 'SG\.[\w-]{22}\.[\w-]{43}'
  - name: Linear key
    keywords: lin_api_
    pattern: 'lin_api_[A-Za-z0-9]{40}'
  - name: Notion token
    keywords: ntn_
    pattern: 'ntn_[A-Za-z0-9]{40,}'
  - name: Figma token
    keywords: figd_
    pattern: 'figd_(?=[\w-]{0,39}[A-Z])[\w-]{40}'
  - name: New Relic key
    keywords: NRAK-
    pattern: 'NRAK-[A-Z0-9]{27}'
  - name: Sentry token
    keywords: sntry
    pattern: 'sntry[su]_[A-Za-z0-9+/=_]{60,}'
  - name: Grafana token
    keywords: [glsa_, glc_]
    pattern: 'gl(?:sa_[A-Za-z0-9]{32}_[0-9a-f]{8}|c_[A-Za-z0-9+/=]{60,})'
  - name: Postman key
    keywords: PMAK-
    pattern: 'PMAK-[0-9a-f]{24}-[0-9a-f]{34}'
